import { MessageSquare, Strikethrough, TextCursor } from "lucide-react";
import type { ReactNode } from "react";
import type { EditorMode } from "@/lib/model/annotation";
import { createStore } from "@/lib/model/store";
import { useShortcuts } from "../review/shortcuts";
import { Segmented } from "../ui/segmented";
import { useStore } from "../ui/use-store";

/** Not remembered between visits: nobody should open a plan and delete by selecting unawares. */
export const editorMode = createStore<EditorMode>("selection");

const MODES = [
  { value: "selection", name: "Select", key: "S", icon: TextCursor, title: "Select, then choose" },
  { value: "comment", name: "Comment", key: "C", icon: MessageSquare, title: "Select, then type" },
  { value: "redline", name: "Redline", key: "D", icon: Strikethrough, title: "Selecting deletes" },
] as const;

export function ModeSwitch(): ReactNode {
  useShortcuts(
    "Plan",
    MODES.map(({ value, name, key }) => ({
      key,
      label: `${name} mode`,
      run: () => editorMode.set(value),
    })),
  );
  return (
    <Segmented
      label="What selecting does"
      value={useStore(editorMode)}
      onChange={editorMode.set}
      options={MODES.map(({ value, name, key, icon: Icon, title }) => ({
        value,
        title: `${title} (⇧${key})`,
        label: (
          <>
            <Icon size={14} /> <span className="max-sm:sr-only">{name}</span>
          </>
        ),
      }))}
    />
  );
}
