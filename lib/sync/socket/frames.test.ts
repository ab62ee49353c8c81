import * as fc from "fast-check";
import * as encoding from "lib0/encoding";
import { expect, test } from "vitest";
import { Receiver } from "ws";
import { awarenessFrame, syncFrame } from "./frames";

function unframed(frame) {
  let message;
  new Receiver().on("message", (data) => (message = data)).write(frame);
  return new Uint8Array(message);
}

test("presence is what lib0 would write", async () => {
  const state = fc.tuple(
    fc.maxSafeNat(),
    fc.nat(300),
    fc.string({ unit: "binary", maxLength: 90 }),
  );
  await fc.assert(
    fc.property(fc.array(state), (states) => {
      const payload = encoding.encode((encoder) => {
        encoding.writeVarUint(encoder, states.length);
        for (const [client, clock, json] of states) {
          encoding.writeVarUint(encoder, client);
          encoding.writeVarUint(encoder, clock);
          encoding.writeVarString(encoder, json);
        }
      });
      const expected = encoding.encode((encoder) => {
        encoding.writeVarUint(encoder, 1);
        encoding.writeVarUint8Array(encoder, payload);
      });
      expect(unframed(awarenessFrame(states))).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test.each([122, 123, 127, 128, 65_530, 65_531])("an update of %i bytes arrives whole", (length) => {
  const update = new Uint8Array(length).fill(7);
  const expected = encoding.encode((encoder) => {
    encoding.writeUint8Array(encoder, new Uint8Array([0, 2]));
    encoding.writeVarUint8Array(encoder, update);
  });
  expect(Buffer.compare(unframed(syncFrame("update", update)), expected)).toBe(0);
});
