import { config } from "./config";

/** Where this process listens, as an address that a browser on this machine can open. */
export function localUrl(): string {
  const { HOST, PORT } = config();
  const host = HOST === "0.0.0.0" || HOST === "::" ? "127.0.0.1" : HOST;
  return new URL(`http://${host.includes(":") ? `[${host}]` : host}:${PORT}`).origin;
}

/** The origin for links that people and agents are given. */
export function publicUrl(): string {
  return config().PLANROOM_URL ?? localUrl();
}

export function listensOnLoopback(): boolean {
  return /^(localhost|127\..*|::1)$/.test(config().HOST);
}
