/* Other programs' answers, copied from the test vectors. Each is one that a small change in
 * rounding would miss. */
#include "selftest/known_answers.h"

/* The round-3 reference code's keys. */
const known_key known_keys[KNOWN_KEYS] = {
    {"key: conversion to binary64", 512,
     "ee749427d23ed00880602dcbc29755a6c6362f4b2ae703f2"
     "9383b5a222d63d3e8c7c51a8e8cc8b4b60899eb1dd478c29",
     "e724e4d4606deb01904e29471f832873292b83f30bf3261652ed293a2fe466f4",
     "1cd01940845d061914fff78906058e2595f1112d5fdad19b64a8251a7b1a7cc3"},
    {"key: a candidate that fusing accepts", 512,
     "ae95cbd25b9addcb727c7021019b4944c4ed321f5a3660e9"
     "8471506c103541990fc6d4f86b7dc8672f3876dd4dfb70b2",
     "198603e318dae63301eebef5b1038da891b0c1585b716b2caf5f71432dbbcd89",
     "828a96e237dcf3ba5364b4bfd08487729aaa4fb30a8e71b14232ca61c754e6e0"},
    {"key: a candidate that fusing fails", 512,
     "834a6607cff7c08a9354c9d5a339d60908d2008813210175"
     "132097fa09a7904f3d1f923f34b18485294a2240800ed56c",
     "93f6509271affe9cacd82c4a5c8b63cfe07930abb60eb2b2591225fb32127f58",
     "e4af1bd5e8b8269f33cf5a8f48d3d2e4ee8b0a9d283e892270ff1710a391a310"},
    {"key: rounding in the reduction", 512,
     "4f8922878a5e29fef963d56434bc73b3a2ae0d9c343229c8"
     "8137c9a0fe95a0a339756ddfcbc46f7c1a388ee3da504e95",
     "4d0b844dbfbacdffeacf716f61595ab788ad4745dcdf51501428f9fd11f41837",
     "1ff766c7876c4afd9b6d110a2e2c39e578e1ebee289474c6c9d3b38fb92cc735"},
    {"key: conversion to binary64", 1024,
     "fa1c77767c2ce49c03bd12932651950291268bd48fd3558a"
     "72e638a383fc31f24bd215e330073f0a9ed41572daf47163",
     "a61057f62267e1c256cd6c7c530b9da891e9553e87ed8a0fd26007b9995127b5",
     "d12350bd4455a3d92af3a8ad628416850d2253ec7e631fcbcf4ce4de89fe90d5"},
    {"key: a candidate that fusing accepts", 1024,
     "74f6b9959617e88eac939644e20fd6873319af9369ad7462"
     "3d1da046cd7d9ce9d5356e6b2a8c7fca2fb9ced169b83a3c",
     "83f863375e367eeac327911c37949914b2bf66cdd998149b157896f84c253f6e",
     "9f7a84286d4c02c1878c11d29b9fa70ebce4edeb786bdf3a006fb55bd5eb1fd2"},
    {"key: a candidate that fusing fails", 1024,
     "dc643709e025334b950e9ca1ce4587dba094a9e1de004710"
     "bcf42dbaf56dd3be97ec96b43503ab67e228ac03a1f14bc4",
     "4e7de596dc7519051b8f7d36ca84e778742c3e8b6ca6383896e4149d7e08617d",
     "674eef4dfd507a58870615e5bcc238637a034bf94ea4e96578fd34616b20212a"},
    {"key: rounding in the reduction", 1024,
     "2f326380ec89b9164c5df0a68ffd59aacbf592d73928ffe8"
     "fa3071ff1e031bc8c492ab7257e4175effd7100a846d7631",
     "d80d0e0a27c1b7be25ae70c87fa37afbeb1bf5ac899cdbe1e13a9042f0a71b55",
     "052b21e6fe1b16bab2e536f18fe951dde884f4a0c890763e0f2853df059510e8"},
};

/* Algorand's own signatures. In each, one call of SamplerZ has an integer for its centre. */
const known_signature known_signatures[KNOWN_SIGNATURES] = {
    {"Algorand: SamplerZ call 0",
     "9c4b3bb8fa5f85dca8b5b4e8c00ca6b8b77146bf49d68263f99391164a0dd686",
     "bbb5e5f6c19d3f7e0942c796b1fc18df",
     "9916b67b948fa25abde85bfc711c0e74a9ffd650bc8ee515e1959bb9954f852f"},
    {"Algorand: SamplerZ call 1",
     "49ca4b80980885a16f65c2a947b29c956210b0d01bb9cca3e9b99cb2c64359f8",
     "dce90d6e813de28b30c935d0d369e5f4",
     "55082a2c73d04b843a86bc967331c48026a3130e0f730c50a4ee36f05e5d41ed"},
    {"Algorand: SamplerZ call 2046",
     "0e7c76a5f566d41458b8cf82d4a0a490b3ea220c199b22dc55710f83199f88f8",
     "2a5fad81928b57879fafbbf8acdda051",
     "2359822e857be7a150c3d84fbb67eee230b1b3b2273f0f32214dae19eef2df2d"},
    {"Algorand: SamplerZ call 2047",
     "8b133316f2d6c920c21c8cb6903e8ef28d138ae5507a1d4f6ab2f0e34e174b48",
     "bf3551d6c3b8404e70ea4d45d29dd4fd",
     "c6a8f746913390a6e5d8bcd406a916a26d876b22af94ede9264c53df4965cd37"},
};
