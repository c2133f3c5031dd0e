export default {
  allal2025: {
    authors: "Loubna Ben Allal, Anton Lozhkov, Elie Bakouch and others",
    title: "SmolLM2: When Smol Goes Big – Data-Centric Training of a Small Language Model",
    venue: "arXiv 2502.02737",
    year: 2025,
    url: "https://arxiv.org/abs/2502.02737",
  },
  radford2019: {
    authors: "Alec Radford, Jeffrey Wu, Rewon Child, David Luan, Dario Amodei and Ilya Sutskever",
    title: "Language Models are Unsupervised Multitask Learners",
    venue: "OpenAI",
    year: 2019,
  },
  gpt2Code: {
    authors: "OpenAI",
    title: "GPT-2's source code, src/model.py",
    year: 2019,
    url: "https://github.com/openai/gpt-2/blob/master/src/model.py",
  },
  ethayarajh2019: {
    authors: "Kawin Ethayarajh",
    title:
      "How Contextual are Contextualized Word Representations? Comparing the Geometry of BERT, ELMo, and GPT-2 Embeddings",
    venue: "EMNLP-IJCNLP",
    year: 2019,
    url: "https://arxiv.org/abs/1909.00512",
  },
};
