import {
  CheckCheck,
  Download,
  Ellipsis,
  FileText,
  GitMerge,
  History,
  Images,
  Keyboard,
  Link,
  type LucideIcon,
  Printer,
  Tags,
  Users,
} from "lucide-react";
import type { ReactNode } from "react";
import type { ReviewAction } from "@/lib/access/policy";
import { IconButton } from "../ui/button";
import { Menu } from "../ui/menu";
import { useStore } from "../ui/use-store";
import type { DialogName } from "./dialogs";
import { useReview } from "./session";
import { keyLabel, useShortcuts } from "./shortcuts";

interface Command {
  label: string;
  icon: LucideIcon;
  key: string;
  opens: DialogName;
  needs: ReviewAction;
}

const GROUPS: Command[][] = [
  [
    { label: "People and access", icon: Users, key: "P", opens: "access", needs: "organise" },
    { label: "Title and tags", icon: Tags, key: "T", opens: "details", needs: "organise" },
    { label: "Images", icon: Images, key: "I", opens: "images", needs: "comment" },
    { label: "Timeline", icon: History, key: "H", opens: "timeline", needs: "read" },
    { label: "Accept edits", icon: CheckCheck, key: "A", opens: "accept-edits", needs: "decide" },
  ],
  [
    { label: "Feedback for the agent", icon: FileText, key: "F", opens: "feedback", needs: "read" },
    { label: "Export a share link", icon: Link, key: "L", opens: "share-link", needs: "read" },
    { label: "Merge a share link", icon: GitMerge, key: "M", opens: "merge", needs: "import" },
    { label: "Download", icon: Download, key: "E", opens: "download", needs: "read" },
  ],
  [{ label: "Keyboard shortcuts", icon: Keyboard, key: "?", opens: "shortcuts", needs: "read" }],
];

export function ReviewMenu(): ReactNode {
  const { state, dialog } = useReview();
  const { can } = useStore(state);
  const groups = GROUPS.map((group) =>
    group
      .filter(({ needs }) => can.includes(needs))
      .map((command) => ({ ...command, run: () => dialog.set(command.opens) })),
  );
  useShortcuts("Review", groups.flat());

  return (
    <Menu
      trigger={<IconButton icon={Ellipsis} label="Review menu" />}
      groups={() => [
        ...groups.map((group) => ({
          items: group.map(({ label, icon, key, run }) => ({
            label,
            icon,
            hint: keyLabel(key),
            onSelect: run,
          })),
        })),
        // After the menu has closed, or it would be printed too.
        {
          items: [
            {
              label: "Print",
              icon: Printer,
              hint: keyLabel("mod+p"),
              onSelect: () => setTimeout(print, 100),
            },
          ],
        },
      ]}
    />
  );
}
