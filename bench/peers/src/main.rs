//! Other Falcon implementations behind a line protocol, for the benchmark and the interop tests.
//! Each line of input gets one line of output. Bytes are hex, and `-` is empty.
//!
//!   PEER DEGREE time JOB COUNT                      -> microseconds for all
//!   PEER DEGREE keygen                              -> PUBLIC SECRET
//!   PEER DEGREE sign SECRET MESSAGE CONTEXT HASH    -> SIGNATURE
//!   PEER DEGREE verify PUBLIC MESSAGE CONTEXT HASH SIGNATURE -> true or false
use std::hint::black_box;
use std::time::Instant;

const MESSAGE: [u8; 59] = [7; 59];

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn unhex(text: &str) -> Vec<u8> {
    let byte = |i: usize| u8::from_str_radix(&text[2 * i..2 * i + 2], 16).unwrap();
    (0..text.len() / 2).map(byte).collect()
}

fn time<T>(count: &str, mut job: impl FnMut() -> T) -> String {
    let started = Instant::now();
    for _ in 0..count.parse().unwrap() {
        black_box(job());
    }
    (started.elapsed().as_secs_f64() * 1e6).to_string()
}

macro_rules! pqclean {
    ($name:ident) => {
        fn $name(words: &[&str]) -> String {
            use pqcrypto_falcon::$name::*;
            static KEYS: std::sync::OnceLock<(PublicKey, SecretKey)> = std::sync::OnceLock::new();
            let (public, secret) = KEYS.get_or_init(keypair);
            let signature = detached_sign(&MESSAGE, secret);
            match words {
                ["time", "keygen", count] => time(count, keypair),
                ["time", "sign", count] => time(count, || detached_sign(&MESSAGE, secret)),
                ["time", "verify", count] => time(count, || {
                    verify_detached_signature(&signature, &MESSAGE, public).unwrap()
                }),
                _ => panic!("unknown request"),
            }
        }
    };
}
pqclean!(falcon512);
pqclean!(falcon1024);

/// HASH is the identifier that the crate takes: 00 for a plain message, fe for mu, or an OID.
macro_rules! fn_dsa {
    ($name:ident, $library:ident) => {
        fn $name(logn: u32, words: &[&str]) -> String {
            use rand_core::OsRng;
            use $library::*;
            let keygen = || {
                let mut keys = (vec![0; vrfy_key_size(logn)], vec![0; sign_key_size(logn)]);
                KeyPairGeneratorStandard::default().keygen(
                    logn,
                    &mut OsRng,
                    &mut keys.1,
                    &mut keys.0,
                );
                keys
            };
            let sign =
                |key: &mut SigningKeyStandard, message: &[u8], context: &[u8], hash: &[u8]| {
                    let mut signature = vec![0; signature_size(logn)];
                    let _ = key.sign(
                        &mut OsRng,
                        &DomainContext(context),
                        &HashIdentifier(hash),
                        message,
                        &mut signature,
                    );
                    signature
                };
            let signer = |secret: &[u8]| SigningKeyStandard::decode(secret).unwrap();
            let verifier = |public: &[u8]| VerifyingKeyStandard::decode(public).unwrap();
            match words {
                ["keygen"] => {
                    let (public, secret) = keygen();
                    format!("{} {}", hex(&public), hex(&secret))
                }
                ["sign", secret, message, context, hash] => hex(&sign(
                    &mut signer(&unhex(secret)),
                    &unhex(message),
                    &unhex(context),
                    &unhex(hash),
                )),
                ["verify", public, message, context, hash, signature] => verifier(&unhex(public))
                    .verify(
                        &unhex(signature),
                        &DomainContext(&unhex(context)),
                        &HashIdentifier(&unhex(hash)),
                        &unhex(message),
                    )
                    .to_string(),
                ["time", "keygen", count] => time(count, keygen),
                ["time", job, count] => {
                    let (public, secret) = keygen();
                    let (mut ready_signer, ready_verifier) = (signer(&secret), verifier(&public));
                    let signature = sign(&mut ready_signer, &MESSAGE, &[], &[0]);
                    let check = |key: &VerifyingKeyStandard| {
                        assert!(key.verify(&signature, &DOMAIN_NONE, &HASH_ID_RAW, &MESSAGE))
                    };
                    match *job {
                        "sign" => time(count, || sign(&mut signer(&secret), &MESSAGE, &[], &[0])),
                        "sign-prepared" => {
                            time(count, || sign(&mut ready_signer, &MESSAGE, &[], &[0]))
                        }
                        "verify" => time(count, || check(&verifier(&public))),
                        "verify-prepared" => time(count, || check(&ready_verifier)),
                        _ => panic!("unknown job"),
                    }
                }
                _ => panic!("unknown request"),
            }
        }
    };
}
fn_dsa!(draft, fn_dsa);
fn_dsa!(buff, fn_dsa_buff);

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let words: Vec<&str> = line.split_whitespace().collect();
        let logn = if words[1] == "512" { 9 } else { 10 };
        let answer = match (words[0], logn) {
            ("pqclean", 9) => falcon512(&words[2..]),
            ("pqclean", _) => falcon1024(&words[2..]),
            ("fn-dsa-0.4", _) => draft(logn, &words[2..]),
            ("fn-dsa-0.3", _) => buff(logn, &words[2..]),
            _ => panic!("unknown peer"),
        };
        println!("{answer}");
    }
}
