"""SENSEI counts tokens with tables that it downloads. Importing this counts words instead."""

from types import SimpleNamespace

import tiktoken

tiktoken.encoding_for_model = tiktoken.get_encoding = lambda _: SimpleNamespace(encode=str.split)
