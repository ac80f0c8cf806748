"""convert.py MODEL FILE: fetches a SmolLM2 model from Hugging Face, and writes it for llama.cpp."""

import json
import sys
from pathlib import Path

import gguf
import numpy
from huggingface_hub import hf_hub_download

model, target = sys.argv[1:]


def fetch(name):
    return Path(hf_hub_download(model, name))


def tensors():
    """Safetensors in bfloat16, which NumPy lacks: it is the upper half of a float."""
    data = fetch("model.safetensors").read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(data[8:start]).items():
        if name != "__metadata__":
            first, last = entry["data_offsets"]
            halves = numpy.frombuffer(data[start + first : start + last], numpy.uint16)
            yield (
                name,
                (halves.astype(numpy.uint32) << 16).view(numpy.float32).reshape(entry["shape"]),
            )


config = json.loads(fetch("config.json").read_text())
tokenizer = json.loads(fetch("tokenizer.json").read_text())
vocabulary = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
special = {token["content"] for token in tokenizer["added_tokens"]}
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

out = gguf.GGUFWriter(target, "llama")
out.add_block_count(config["num_hidden_layers"])
out.add_context_length(config["max_position_embeddings"])
out.add_embedding_length(config["hidden_size"])
out.add_feed_forward_length(config["intermediate_size"])
out.add_head_count(heads["q_proj"])
out.add_head_count_kv(heads["k_proj"])
out.add_rope_freq_base(config["rope_theta"])
out.add_layer_norm_rms_eps(config["rms_norm_eps"])
out.add_tokenizer_model("gpt2")
out.add_tokenizer_pre("smollm")
out.add_token_list(vocabulary)
kinds = gguf.TokenType
out.add_token_types([kinds.CONTROL if each in special else kinds.NORMAL for each in vocabulary])
merges = tokenizer["model"]["merges"]
out.add_token_merges([each if isinstance(each, str) else " ".join(each) for each in merges])
out.add_bos_token_id(config["bos_token_id"])
out.add_eos_token_id(config["eos_token_id"])
out.add_add_bos_token(False)
out.add_chat_template(json.loads(fetch("tokenizer_config.json").read_text())["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for name, weights in tensors():
    # llama.cpp rotates neighbouring rows of a head, and the original its two halves.
    if count := heads.get(name.split(".")[-2]):
        paired = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2)
        weights = paired.reshape(weights.shape)
    kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
    out.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(weights, kind), raw_dtype=kind)
out.write_header_to_file()
out.write_kv_data_to_file()
out.write_tensors_to_file()
out.close()
