"use client";

import { ChevronDown, LogOut, Plus, Settings, UserPlus } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Profile } from "@/lib/access/accounts/profile";
import { Avatar } from "../ui/avatar";
import { Button } from "../ui/button";
import { Menu, type MenuGroup } from "../ui/menu";
import { onDemand } from "../ui/on-demand";
import { toastError } from "../ui/toast";
import { onWorkspaceSwitch, openWorkspace } from "./workspace-switch";

const Dialogs = onDemand(async () => (await import("./account-dialogs")).AccountDialogs);

export type AccountDialog = "invite" | "new-workspace" | "sign-out";

export function AccountControls(props: {
  profile: Profile;
  canCreateWorkspace: boolean;
}): ReactNode {
  const { name, email, workspaces } = props.profile;
  const [dialog, setDialog] = useState<AccountDialog>();
  const workspace = workspaces.find(({ current }) => current);

  // A page that went on showing the old workspace would act on the new one.
  useEffect(() => onWorkspaceSwitch(() => location.reload()), []);

  async function signOut(): Promise<void> {
    const { signOutHere, wouldLoseText } = await import("./sign-out");
    if (await wouldLoseText()) setDialog("sign-out");
    else await signOutHere();
  }

  const groups = (): MenuGroup[] => [
    {
      heading: "Workspaces",
      items: [
        ...workspaces.map(({ id, name, current }) => ({
          label: name,
          checked: current,
          onSelect: () => void openWorkspace(id).catch(toastError),
        })),
        props.canCreateWorkspace && {
          label: "New workspace",
          icon: Plus,
          onSelect: () => setDialog("new-workspace"),
        },
      ],
    },
    {
      heading: email,
      items: [
        { label: "Settings", icon: Settings, onSelect: () => location.assign("/settings/profile") },
        { label: "Sign out", icon: LogOut, onSelect: () => void signOut().catch(toastError) },
      ],
    },
  ];

  return (
    <>
      {workspace?.role === "admin" && (
        <Button icon={UserPlus} onClick={() => setDialog("invite")}>
          Invite
        </Button>
      )}
      <Menu
        groups={groups}
        trigger={
          <Button variant="ghost" className="px-1.5!">
            <span className="sr-only">Account of {name}</span>
            <Avatar name={name} />
            <span className="max-w-44 truncate max-sm:hidden">{workspace?.name}</span>
            <ChevronDown size={14} />
          </Button>
        }
      />
      {dialog && <Dialogs open={dialog} onClose={() => setDialog(undefined)} />}
    </>
  );
}
