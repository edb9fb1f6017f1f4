// Prints the size of the package's files as a browser fetches them, and fails if that is over the limit.

import { readdirSync, readFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const LIMIT = 1_500_000;
// As "brotli -q 10 -w 24". Quality 11 gives about 3% less, and takes much longer.
const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 };

let raw = 0;
let compressed = 0;
for (const name of readdirSync("dist").filter((name) => /\.(js|wasm)$/.test(name))) {
  const data = readFileSync(`dist/${name}`);
  raw += data.length;
  compressed += brotliCompressSync(data, { params }).length;
}
console.log(`The package is ${raw} bytes, and ${compressed} with brotli. The limit is ${LIMIT}.`);
process.exitCode = compressed > LIMIT ? 1 : 0;
