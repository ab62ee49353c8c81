import { spawn } from "node:child_process";

function opener(): string[] | undefined {
  const { BROWSER, DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  if (BROWSER) return BROWSER === "none" ? undefined : [BROWSER];
  if (SSH_CONNECTION) return undefined;
  if (process.platform === "darwin") return ["open"];
  if (process.platform === "win32") return ["rundll32", "url.dll,FileProtocolHandler"];
  return DISPLAY || WAYLAND_DISPLAY ? ["xdg-open"] : undefined;
}

/** Where there is a browser. The caller prints the link in any case, so a failure is no error. */
export function openBrowser(url: string): void {
  const [command, ...args] = opener() ?? [];
  if (!command || !/^https?:\/\//.test(url)) return;
  spawn(command, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
