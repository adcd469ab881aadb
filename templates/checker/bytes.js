// Bytes and hashes, through the browser's own Web Crypto.

/** @param {string} text */
export const utf8 = (text) => new TextEncoder().encode(text);

/** @param {string} text */
export function fromHex(text) {
  if (!/^([0-9a-f]{2})*$/.test(text)) throw new Error("it has a value that is not hex");
  return Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** @param {ArrayBuffer} bytes */
const toHex = (bytes) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {Uint8Array[]} parts */
export async function sha256(...parts) {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return toHex(await crypto.subtle.digest("SHA-256", joined));
}

/** @param {string} key in hex @param {string} message */
export async function hmac(key, message) {
  const how = { name: "HMAC", hash: "SHA-256" };
  const secret = await crypto.subtle.importKey("raw", fromHex(key), how, false, ["sign"]);
  return toHex(await crypto.subtle.sign("HMAC", secret, utf8(message)));
}

/** @param {string} key in hex @param {string} signature in hex @param {string} message */
export async function signedBy(key, signature, message) {
  const known = await crypto.subtle.importKey("raw", fromHex(key), "Ed25519", false, ["verify"]);
  return crypto.subtle.verify("Ed25519", known, fromHex(signature), utf8(message));
}
