import { useEngine } from 'falcon-simd';
import js from 'falcon-simd/engines/js';
import scalar from 'falcon-simd/engines/scalar';
import simd128 from 'falcon-simd/engines/simd128';

/** The fastest that runs here. The last needs no WebAssembly, which some browsers turn off. */
export const startEngine = (): string => useEngine(simd128, scalar, js);
