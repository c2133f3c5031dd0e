"""Downloads a checkpoint from the Hugging Face hub into a folder."""

import sys

from huggingface_hub import hf_hub_download

if __name__ == "__main__":
    name, revision, folder = sys.argv[1:]
    for file in ["config.json", "tokenizer.json", "model.safetensors"]:
        hf_hub_download(name, file, revision=revision, local_dir=folder)
