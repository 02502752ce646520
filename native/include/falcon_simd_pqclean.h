/* PQClean's interface to Falcon, which is NIST's: its names, its sizes and its formats. Link this
 * in place of PQClean's `clean` implementations. Randomness comes from the system.
 *
 * Each function returns 0 on success and -1 otherwise, and is thread-safe. Making a key and signing
 * take about 110 KB of stack. A signature needs a buffer of CRYPTO_BYTES, and a signed message one
 * that much longer than the message. A message may overlap its signed form. */
#ifndef FALCON_SIMD_PQCLEAN_H
#define FALCON_SIMD_PQCLEAN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PQCLEAN_FALCON512_CLEAN_CRYPTO_ALGNAME "Falcon-512"
#define PQCLEAN_FALCON512_CLEAN_CRYPTO_SECRETKEYBYTES 1281
#define PQCLEAN_FALCON512_CLEAN_CRYPTO_PUBLICKEYBYTES 897
#define PQCLEAN_FALCON512_CLEAN_CRYPTO_BYTES 752

int PQCLEAN_FALCON512_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
int PQCLEAN_FALCON512_CLEAN_crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                                  size_t mlen, const uint8_t *sk);
int PQCLEAN_FALCON512_CLEAN_crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                               size_t mlen, const uint8_t *pk);
int PQCLEAN_FALCON512_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                        const uint8_t *sk);
int PQCLEAN_FALCON512_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm,
                                             size_t smlen, const uint8_t *pk);

#define PQCLEAN_FALCONPADDED512_CLEAN_CRYPTO_ALGNAME "Falcon-padded-512"
#define PQCLEAN_FALCONPADDED512_CLEAN_CRYPTO_SECRETKEYBYTES 1281
#define PQCLEAN_FALCONPADDED512_CLEAN_CRYPTO_PUBLICKEYBYTES 897
#define PQCLEAN_FALCONPADDED512_CLEAN_CRYPTO_BYTES 666

int PQCLEAN_FALCONPADDED512_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
int PQCLEAN_FALCONPADDED512_CLEAN_crypto_sign_signature(uint8_t *sig, size_t *siglen,
                                                        const uint8_t *m, size_t mlen,
                                                        const uint8_t *sk);
int PQCLEAN_FALCONPADDED512_CLEAN_crypto_sign_verify(const uint8_t *sig, size_t siglen,
                                                     const uint8_t *m, size_t mlen,
                                                     const uint8_t *pk);
int PQCLEAN_FALCONPADDED512_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m,
                                              size_t mlen, const uint8_t *sk);
int PQCLEAN_FALCONPADDED512_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm,
                                                   size_t smlen, const uint8_t *pk);

#define PQCLEAN_FALCON1024_CLEAN_CRYPTO_ALGNAME "Falcon-1024"
#define PQCLEAN_FALCON1024_CLEAN_CRYPTO_SECRETKEYBYTES 2305
#define PQCLEAN_FALCON1024_CLEAN_CRYPTO_PUBLICKEYBYTES 1793
#define PQCLEAN_FALCON1024_CLEAN_CRYPTO_BYTES 1462

int PQCLEAN_FALCON1024_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
int PQCLEAN_FALCON1024_CLEAN_crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                                   size_t mlen, const uint8_t *sk);
int PQCLEAN_FALCON1024_CLEAN_crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                                size_t mlen, const uint8_t *pk);
int PQCLEAN_FALCON1024_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                         const uint8_t *sk);
int PQCLEAN_FALCON1024_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm,
                                              size_t smlen, const uint8_t *pk);

#define PQCLEAN_FALCONPADDED1024_CLEAN_CRYPTO_ALGNAME "Falcon-padded-1024"
#define PQCLEAN_FALCONPADDED1024_CLEAN_CRYPTO_SECRETKEYBYTES 2305
#define PQCLEAN_FALCONPADDED1024_CLEAN_CRYPTO_PUBLICKEYBYTES 1793
#define PQCLEAN_FALCONPADDED1024_CLEAN_CRYPTO_BYTES 1280

int PQCLEAN_FALCONPADDED1024_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
int PQCLEAN_FALCONPADDED1024_CLEAN_crypto_sign_signature(uint8_t *sig, size_t *siglen,
                                                         const uint8_t *m, size_t mlen,
                                                         const uint8_t *sk);
int PQCLEAN_FALCONPADDED1024_CLEAN_crypto_sign_verify(const uint8_t *sig, size_t siglen,
                                                      const uint8_t *m, size_t mlen,
                                                      const uint8_t *pk);
int PQCLEAN_FALCONPADDED1024_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m,
                                               size_t mlen, const uint8_t *sk);
int PQCLEAN_FALCONPADDED1024_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm,
                                                    size_t smlen, const uint8_t *pk);

#ifdef __cplusplus
}
#endif
#endif
