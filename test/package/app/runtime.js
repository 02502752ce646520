import { exerciseWithPool } from './pooled.js';

exerciseWithPool().then((result) => console.log(JSON.stringify(result)));
