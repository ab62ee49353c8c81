import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AccountMenu } from "@/components/account/account-menu";
import { InboxList } from "@/components/inbox/inbox-list";
import { TopBar } from "@/components/ui/top-bar";
import { requireUser } from "@/lib/access/page-actor";

export const metadata: Metadata = { title: "Inbox" };

export default async function InboxPage(): Promise<ReactNode> {
  await requireUser("/inbox");
  return (
    <>
      <TopBar>
        <h1 className="mr-auto font-semibold">Inbox</h1>
        <AccountMenu />
      </TopBar>
      <main className="mx-auto flex max-w-2xl flex-col gap-3 px-3 pt-5 pb-16 sm:pt-8">
        <InboxList />
      </main>
    </>
  );
}
