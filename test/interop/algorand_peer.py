"""Answers each line, a seed and messages in hex, with the SHA-256 of each signature."""

import hashlib
import importlib
import sys

sys.path.insert(0, sys.argv[1])
falcon1024 = importlib.import_module("algorand_falcon.falcon1024")

for line in sys.stdin:
    seed, *messages = map(bytes.fromhex, line.split())
    signer = falcon1024.Signer.generate(seed)
    print(*(hashlib.sha256(signer.sign(message)).hexdigest() for message in messages), flush=True)
