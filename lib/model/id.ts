const ALPHABET = "0123456789abcdefghijklmnopqrstuv";

/** Five random bits a character. `getRandomValues`, unlike `randomUUID`, exists over plain HTTP. */
export function randomId(length = 16): string {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ALPHABET[byte % 32]).join("");
}

let lastTick = 0;

/** An id that sorts after every earlier one from this process, so a batch keeps its order. */
export function orderedId(): string {
  lastTick = Math.max(lastTick + 1, Date.now() * 1024);
  return lastTick.toString(32).padStart(11, "0") + randomId(9);
}
