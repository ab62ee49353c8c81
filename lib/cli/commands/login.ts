import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { openBrowser } from "../browser";
import { clientFor, retrying, serverOrigin } from "../connection";
import { readCredentials, saveCredentials } from "../credentials";
import { jsonOption, type OutputOptions, printResult, tell } from "../output";

export function addLogin(program: Command): void {
  program
    .command("login")
    .description("approve this machine in any browser, and save an agent token")
    .argument("<url>", "the server's address")
    .option("--name <name>", "what reviewers see this agent as", `Agent on ${hostname()}`)
    .addOption(jsonOption())
    .action(logIn);
}

async function logIn(address: string, options: OutputOptions & { name: string }): Promise<void> {
  const url = serverOrigin(address);
  const api = clientFor(url);
  const login = await api("POST /device-logins", { name: options.name });
  tell(`Open this in any browser:\n\n  ${login.url}\n\nand confirm the code ${login.userCode}.`);
  openBrowser(login.url);

  const { deviceCode, interval, expiresIn } = login;
  let granted = null;
  while (!granted) {
    await sleep(interval * 1000);
    granted = await retrying(
      () => api("POST /device-logins/claim", { deviceCode }),
      expiresIn * 1000,
    );
  }

  const { token, user, workspace } = granted;
  const { tokens } = await readCredentials();
  await saveCredentials({ url, tokens: { ...tokens, [url]: token } });
  await printResult(options, { url, user, workspace }, `Logged in to ${workspace} as ${user}.`);
  if (process.env.PLANROOM_TOKEN) tell("PLANROOM_TOKEN is set, and is used until you unset it.");
}
