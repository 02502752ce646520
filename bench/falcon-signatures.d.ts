declare module 'falcon-signatures' {
  export default class Falcon {
    keypair(): Promise<unknown>;
    sign(message: Uint8Array, secretKey: Uint8Array): Promise<Uint8Array>;
    verify(message: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): Promise<boolean>;
  }
}
