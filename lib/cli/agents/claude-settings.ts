import { homedir } from "node:os";
import { join } from "node:path";

interface HookGroup {
  matcher?: string;
  hooks?: { type: string; command?: string; timeout?: number }[];
}

interface Settings {
  hooks?: Record<string, HookGroup[]>;
}

export const PLAN_TOOL = "ExitPlanMode";

/** In seconds, by event. The second hook only hands over an approval's notes. */
const TIMEOUTS = { PermissionRequest: 7 * 24 * 60 * 60, PostToolUse: 60 };

/** A repository's local settings, which are one person's: the command holds this machine's paths. */
export function settingsPath({ repository }: { repository?: string }): string {
  if (repository) return join(repository, ".claude", "settings.local.json");
  return join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json");
}

export function withHook(settings: Settings, command?: string): Settings {
  const hooks = { ...settings.hooks };
  for (const [event, timeout] of Object.entries(TIMEOUTS)) {
    const groups = (hooks[event] ?? []).flatMap(withoutOurs);
    if (command)
      groups.push({ matcher: PLAN_TOOL, hooks: [{ type: "command", command, timeout }] });
    if (groups.length > 0) hooks[event] = groups;
    else delete hooks[event];
  }
  return { ...settings, hooks: Object.keys(hooks).length > 0 ? hooks : undefined };
}

function withoutOurs(group: HookGroup): HookGroup[] {
  const others = group.hooks?.filter(
    ({ command = "" }) => !/planroom.* hook claude\b/.test(command),
  );
  if (others?.length === group.hooks?.length) return [group];
  return others?.length ? [{ ...group, hooks: others }] : [];
}
