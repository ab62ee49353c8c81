import { ImageOff } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/api/client";
import { useReview } from "../review/session";
import { useCan } from "../review/use-can";
import { Button } from "../ui/button";
import { toastError } from "../ui/toast";
import { useAction } from "../ui/use-action";
import { pickFiles } from "./pick-files";
import { IMAGE_TYPES, uploadImage } from "./upload";

/** An image that a link named by its path on the sender's disk. */
export function MissingImage({ name, path }: { name: string; path: string }): ReactNode {
  const { id } = useReview();
  const canSupply = useCan("resolve");
  const supply = useAction((file: File) =>
    uploadImage(id, file)
      .then(({ attachment }) => api("POST /reviews/:id/supplied-images", { id, path, attachment }))
      .catch(toastError),
  );

  return (
    <div
      title={path}
      className="flex min-h-14 min-w-0 items-center gap-2 rounded-md border border-dashed border-line-strong px-2.5 text-xs"
    >
      <ImageOff size={16} className="shrink-0 text-muted" />
      <span className="min-w-0 pr-1">
        <span className="block truncate font-medium">{name}</span>
        <span className="block text-muted">Missing image</span>
      </span>
      {canSupply && (
        <Button
          size="small"
          aria-label={`Supply ${name}`}
          busy={supply.busy}
          onClick={() => pickFiles({ accept: IMAGE_TYPES }, ([file]) => supply.run(file))}
          className="print:hidden"
        >
          Supply
        </Button>
      )}
    </div>
  );
}
