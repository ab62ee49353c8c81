import type { Command } from "commander";
import { LIMITS } from "@/lib/model/limits";
import { serverOrigin } from "../connection";
import { readLinkArgument } from "../import-sources";
import { jsonOption, type OutputOptions, print, printResult } from "../output";
import { readText } from "../read-text";

/** The codec is loaded on use, which keeps every other command quick to start. */
export function addLink(program: Command): void {
  const link = program
    .command("link")
    .description("turn a share link into its payload and back, with no server");

  link
    .command("decode")
    .description("print a link's payload as JSON")
    .argument("<link>", "a link, a file that holds one, or - for standard input")
    .addOption(jsonOption().hideHelp())
    .action(async (argument: string) => {
      const { DEFAULT_PASTE_SERVICE, loadPayload } = await import("@/lib/share/short-link");
      const hosts = process.env.PLANROOM_PASTE_HOSTS || DEFAULT_PASTE_SERVICE;
      const pasteHosts = hosts.match(/[^\s,]+/g)?.map(serverOrigin) ?? [];
      const payload = await loadPayload(await readLinkArgument(argument), { pasteHosts });
      await print(JSON.stringify(payload, null, 2));
    });

  link
    .command("encode")
    .description("print the link for a payload")
    .argument("<file>", "a payload as JSON, or - for standard input")
    .option("--base <url>", "where the link opens (default: Plannotator's portal)")
    .addOption(jsonOption())
    .action(async (file: string, options: OutputOptions & { base?: string }) => {
      const { encodeLink, PLANNOTATOR_PORTAL } = await import("@/lib/share/link");
      const { parsePayload } = await import("@/lib/share/payload");
      const payload = parsePayload(await readText(file, LIMITS.payloadBytes));
      const url = encodeLink(payload, options.base ?? PLANNOTATOR_PORTAL);
      await printResult(options, { url }, url);
    });
}
