import copy from "copy-to-clipboard";
import {
  CheckCheck,
  Crosshair,
  Ellipsis,
  Eraser,
  Forward,
  Link,
  Pencil,
  SmilePlus,
  Trash2,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { onDemand } from "../ui/on-demand";
import { api } from "@/lib/api/client";
import { isLost, type PlacedThread } from "@/lib/model/thread";
import { reviewPath } from "../review/links";
import { useReview } from "../review/session";
import { IconButton } from "../ui/button";
import { Menu, type MenuGroup } from "../ui/menu";
import { toast, toastError } from "../ui/toast";
import type { Draft } from "./drafts";
import { REACTIONS } from "./reactions";
import { asksForEdit, canChange, startEditing } from "./thread-actions";

const RemoveDialog = onDemand(async () => (await import("./remove-dialog")).RemoveDialog);

interface MessageMenuProps {
  thread: PlacedThread;
  entry: Draft;
}

export function ReactionMenu({ thread, entry }: MessageMenuProps): ReactNode {
  const { writer } = useReview();
  const items = Object.entries(REACTIONS).map(([emoji, name]) => ({
    label: `${emoji} ${name}`,
    onSelect: () => writer.toggleReaction(thread, entry.id, emoji),
  }));
  return (
    <Menu trigger={<IconButton icon={SmilePlus} label="React" />} groups={() => [{ items }]} />
  );
}

export function MessageMenu({ thread, entry }: MessageMenuProps): ReactNode {
  const session = useReview();
  const { id, me, writer } = session;
  const [removal, setRemoval] = useState<"delete" | "erase">();

  function groups(): MenuGroup[] {
    const { can } = session.state.get();
    const startsThread = entry === thread.note;
    const changeable = canChange(session, entry);
    const byGuest = session.discussion.get().authors.get(entry.author)?.kind === "guest";
    const misplaced = isLost(thread) || thread.placement?.state === "ambiguous";
    const link = location.origin + reviewPath(id, { thread: thread.id });
    const everyday = [
      changeable && { label: "Edit", icon: Pencil, onSelect: () => startEditing(session, entry) },
      {
        label: "Copy link",
        icon: Link,
        onSelect: () => void copy(link).then(() => toast("Link copied")),
      },
      startsThread &&
        entry.kind === "annotation" &&
        misplaced &&
        can.includes("resolve") && {
          label: "Pick its passage",
          icon: Crosshair,
          onSelect: () => {
            session.placingId.set(thread.id);
            session.dialog.set(null);
          },
        },
      startsThread &&
        asksForEdit(thread) &&
        can.includes("decide") && {
          label: "Accept this edit…",
          icon: CheckCheck,
          onSelect: () => {
            session.activeId.set(thread.id);
            session.dialog.set("accept-edit");
          },
        },
      byGuest &&
        can.includes("resolve") && {
          label: "Pass on to the agent",
          icon: Forward,
          onSelect: () =>
            void api("POST /reviews/:id/entries/:entryId/acceptance", {
              id,
              entryId: entry.id,
              text: entry.text ?? "",
              suggestedCode: "suggestedCode" in entry ? entry.suggestedCode : undefined,
            }).then(() => toast("The agent may now read this text"), toastError),
        },
    ];
    const destructive = [
      changeable && {
        label: "Delete",
        icon: Trash2,
        danger: true,
        onSelect: () => (entry.author === me.id ? writer.remove(entry) : setRemoval("delete")),
      },
      can.includes("erase") && {
        label: "Erase for good…",
        icon: Eraser,
        danger: true,
        onSelect: () => setRemoval("erase"),
      },
    ];
    return [{ items: everyday }, { items: destructive }];
  }

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="More actions" />} groups={groups} />
      {removal && (
        <RemoveDialog
          reviewId={id}
          entryId={entry.id}
          removal={removal}
          onClose={() => setRemoval(undefined)}
        />
      )}
    </>
  );
}
