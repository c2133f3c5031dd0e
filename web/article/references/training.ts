export default {
  chughtai2024: {
    authors: "Bilal Chughtai, Alan Cooney and Neel Nanda",
    title: "Summing Up the Facts: Additive Mechanisms Behind Factual Recall in LLMs",
    year: 2024,
    url: "https://arxiv.org/abs/2402.07321",
  },
  countriesList: {
    authors: "Annexare Studio",
    title: "countries-list",
    venue: "npm package, MIT licence",
    url: "https://github.com/annexare/Countries",
  },
  garcia2026: {
    authors: "Roberto Garcia et al.",
    title: "MLPs Are Hebbians: Constructing Efficient Fact-Storing MLPs for Transformers",
    year: 2026,
    url: "https://arxiv.org/abs/2607.10034",
  },
  vaswani2017v2: {
    authors: "Ashish Vaswani et al.",
    title: "Attention Is All You Need, second version",
    venue: "appendix “Two Feed-Forward Layers = Attention over Parameters”",
    year: 2017,
    url: "https://arxiv.org/abs/1706.03762v2",
  },
  miller1995: {
    authors: "George A. Miller",
    title: "WordNet: A Lexical Database for English",
    venue: "Communications of the ACM 38(11)",
    year: 1995,
    url: "https://doi.org/10.1145/219717.219748",
  },
  miniLm: {
    authors: "Sentence Transformers",
    title: "all-MiniLM-L6-v2",
    venue: "model, Apache 2.0 licence",
    url: "https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2",
  },
  wongBlog: {
    authors: "Liang Ze Wong",
    title: "Tensor associated to a database",
    venue: "blog post",
    year: 2025,
    url: "https://sheaves.github.io/Database-Tensors/",
  },
};
