import { Download, ListTree } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import { plural } from "@/lib/model/plural";
import { useReview } from "../review/session";
import { useShortcuts } from "../review/shortcuts";
import { Button, IconButton } from "../ui/button";
import { download } from "../ui/download";
import { onDemand } from "../ui/on-demand";
import { Segmented } from "../ui/segmented";
import { toast, toastError } from "../ui/toast";
import { useStore } from "../ui/use-store";
import { Counts } from "./counts";
import { useDiff } from "./diff-model";
import { FileTree } from "./file-tree";

const Dialog = onDemand(async () => (await import("../ui/dialog")).Dialog);

const LAYOUTS = [
  { value: "split", label: "Split", title: "Side by side (U)" },
  { value: "unified", label: "Unified", title: "In one column (U)" },
] as const;

export function DiffToolbar(): ReactNode {
  const { since } = useReview();
  const model = useDiff();
  const { files } = model;
  const layout = useStore(model.layout);
  const viewed = useStore(
    model.viewed,
    (all) => files.filter((f) => all.has(f.fingerprint)).length,
  );
  const [picking, setPicking] = useState(false);
  const total = (side: "added" | "deleted"): number => files.reduce((sum, f) => sum + f[side], 0);

  return (
    <div className="flex h-12 shrink-0 items-center gap-3 border-b px-3 sm:px-4">
      <IconButton
        icon={ListTree}
        label="Files"
        className="md:hidden"
        onClick={() => setPicking(true)}
      />
      <h2 className="truncate font-medium">
        {plural(files.length, "file")}
        {since && ` changed since version ${since}`}
      </h2>
      <Counts added={total("added")} deleted={total("deleted")} />
      <span className="grow" />
      <span className="text-xs whitespace-nowrap text-muted max-sm:hidden">
        {viewed} of {files.length} viewed
      </span>
      <SuggestionsButton />
      <div className="flex max-sm:hidden">
        <Segmented label="Layout" value={layout} options={LAYOUTS} onChange={model.layout.set} />
      </div>
      {picking && (
        <Dialog title="Files" onClose={() => setPicking(false)}>
          <div className="-mx-2 flex h-[60dvh] flex-col">
            <FileTree onPick={() => setPicking(false)} />
          </div>
        </Dialog>
      )}
    </div>
  );
}

function SuggestionsButton(): ReactNode {
  const { id, version, discussion } = useReview();
  const any = useStore(discussion, ({ threads }) =>
    threads.some(({ state, applied }) => state?.accepted && !applied),
  );

  function save(): void {
    api("GET /reviews/:id/suggestions.patch", { id, version }).then((patch) => {
      if (!patch) return toast("The accepted suggestions' lines are not in this version.");
      download("suggestions.patch", patch, "text/x-diff");
      if (!patch.startsWith("diff ")) toast("Read the top of the patch before you apply it.");
    }, toastError);
  }

  const label = "Download accepted suggestions";
  useShortcuts("Diff", [any && { key: "d", label, run: save }]);
  return (
    any && (
      <Button size="small" icon={Download} aria-label={label} title={`${label} (D)`} onClick={save}>
        <span className="max-lg:hidden">Accepted suggestions</span>
      </Button>
    )
  );
}
