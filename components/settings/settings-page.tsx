import clsx from "clsx";
import type { ReactNode } from "react";
import { requireUser } from "@/lib/access/page-actor";
import { AccountMenu } from "../account/account-menu";
import { InboxButton } from "../inbox/inbox-button";
import { TopBar } from "../ui/top-bar";

const TABS = {
  profile: "Profile",
  tokens: "Tokens",
  people: "People",
  workspace: "Workspace",
  server: "Server",
};

export async function SettingsPage(props: {
  tab: keyof typeof TABS;
  children: ReactNode;
}): Promise<ReactNode> {
  const { operator } = await requireUser(`/settings/${props.tab}`);
  return (
    <>
      <TopBar>
        <h1 className="mr-auto font-semibold">Settings</h1>
        <InboxButton />
        <AccountMenu />
      </TopBar>
      <div className="mx-auto flex max-w-3xl gap-x-10 gap-y-5 px-4 pt-4 pb-16 max-md:flex-col md:pt-10">
        <nav aria-label="Settings" className="flex shrink-0 flex-wrap gap-0.5 md:w-36 md:flex-col">
          {Object.entries(TABS)
            .filter(([tab]) => tab !== "server" || operator)
            .map(([tab, label]) => (
              <a
                key={tab}
                href={`/settings/${tab}`}
                aria-current={tab === props.tab ? "page" : undefined}
                className={clsx(
                  "rounded-md px-2 py-1.5 font-medium hover:text-ink max-md:text-[13px] md:px-2.5",
                  tab === props.tab ? "bg-sunken" : "text-muted",
                )}
              >
                {label}
              </a>
            ))}
        </nav>
        <main className="min-w-0 grow divide-y">{props.children}</main>
      </div>
    </>
  );
}
