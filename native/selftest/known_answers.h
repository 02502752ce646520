/* Inputs are in hex, and answers are the SHA-256 of an encoding. */
#pragma once

typedef struct {
  const char *name;
  unsigned degree;
  const char *seed, *public_key, *secret_key;
} known_key;

typedef struct {
  const char *name, *seed, *message, *signature;
} known_signature;

enum { KNOWN_KEYS = 8, KNOWN_SIGNATURES = 4 };

extern const known_key known_keys[KNOWN_KEYS];
extern const known_signature known_signatures[KNOWN_SIGNATURES];
