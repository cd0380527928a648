import { freshStore } from '../../support/store.js';
import { describeRowsRead } from './rows-read.js';

describeRowsRead('PGlite', freshStore, 6000);
