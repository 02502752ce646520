import { exerciseWithPool, failure, show } from './pooled.js';

exerciseWithPool().catch(failure).then(show);
