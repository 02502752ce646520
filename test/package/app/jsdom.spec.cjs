/** @jest-environment jsdom */
const { falcon512 } = require('falcon-simd');
const { signJwt, verifyJwt } = require('falcon-simd/jws');
const { exportKey, importKey } = require('falcon-simd/keys');

test("signs and verifies in jsdom's realm", async () => {
  const key = importKey(exportKey(falcon512.keygen(), 'pem'));
  const signature = falcon512.sign(Buffer.from([1, 2]), key.secretKey);
  expect(falcon512.verify(signature, new window.Uint8Array([1, 2]), key.publicKey)).toBe(true);
  expect((await verifyJwt(await signJwt({ sub: 'Zoë' }, key), key)).payload.sub).toBe('Zoë');
});
