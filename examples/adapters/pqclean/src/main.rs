//! An adapter for PQClean's crate. docs/conformance.md has the protocol.
//!
//!   falcon-simd parity --exec 'cargo run --release --quiet' --timeout 300
//!
//! The crate takes no seed and cannot derive a public key, so it claims `verify` and `sign` alone.
use pqcrypto_traits::sign::{DetachedSignature as _, PublicKey as _, SecretKey as _};

type Scheme = fn(&str, &[Vec<u8>]) -> Option<String>;

macro_rules! scheme {
    ($module:ident) => {
        |operation, fields| {
            use pqcrypto_falcon::$module::*;
            if operation == "sign" {
                let key = SecretKey::from_bytes(&fields[0]).ok()?;
                let signature = detached_sign(&fields[1], &key);
                return Some(format!("ok {}", hex::encode(signature.as_bytes())));
            }
            let key = PublicKey::from_bytes(&fields[0]).ok()?;
            let signature = DetachedSignature::from_bytes(&fields[2]).ok()?;
            verify_detached_signature(&signature, &fields[1], &key).ok()?;
            Some("ok".to_string())
        }
    };
}

const SCHEMES: [(&str, Scheme); 4] = [
    ("falcon512", scheme!(falcon512)),
    ("falcon1024", scheme!(falcon1024)),
    ("falcon512padded", scheme!(falconpadded512)),
    ("falcon1024padded", scheme!(falconpadded1024)),
];

fn answer(words: &[&str]) -> String {
    if words[0] == "hello" {
        let claims = SCHEMES.map(|(name, _)| format!("verify:{name} sign:{name}"));
        return format!("ok {}", claims.join(" "));
    }
    let (_, scheme) = SCHEMES.iter().find(|(name, _)| *name == words[1]).unwrap();
    let fields: Vec<_> = words[2..]
        .iter()
        .map(|word| hex::decode(word.trim_matches('-')).unwrap())
        .collect();
    scheme(words[0], &fields).unwrap_or("no".to_string())
}

fn main() {
    for line in std::io::stdin().lines() {
        println!("{}", answer(&line.unwrap().split(' ').collect::<Vec<_>>()));
    }
}
