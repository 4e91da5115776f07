// Unpacks what the file carries.

/** @param {string} name */
export function unpacking(name) {
  const binary = atob(document.getElementById(`packed-${name}`)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/** @param {string} name */
export function unpackText(name) {
  return unpacking(name).text();
}

/** @type {Map<string, Promise<any>>} */
const unpacked = new Map();

/**
 * The data of a section, which is unpacked once.
 * @param {"sim" | "map" | "cards" | "compare" | "sweep" | "story"} name
 * @returns {Promise<any>}
 */
export function unpack(name) {
  const data = unpacked.get(name) ?? unpackText(name).then(JSON.parse);
  unpacked.set(name, data);
  return data;
}
