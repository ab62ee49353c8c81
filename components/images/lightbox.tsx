import { ChevronLeft, ChevronRight, ExternalLink } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { buttonClass, IconButton } from "../ui/button";
import { Dialog } from "../ui/dialog";

interface LightboxProps {
  pictures: { name: string; url: string }[];
  first: number;
  onClose: () => void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Lightbox({ pictures, first, onClose }: LightboxProps): ReactNode {
  const [steps, setSteps] = useState(first);
  const count = pictures.length;
  const index = ((steps % count) + count) % count;
  const { name, url } = pictures[index]!;

  useEffect(() => {
    const step = ({ key }: KeyboardEvent): void => setSteps((at) => at + (STEPS[key] ?? 0));
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  }, []);

  return (
    <Dialog
      title={name}
      size="large"
      onClose={onClose}
      footer={
        <>
          {count > 1 && (
            <div className="mr-auto flex items-center gap-1 text-muted tabular-nums">
              <IconButton
                icon={ChevronLeft}
                label="Previous image"
                shortcut="←"
                onClick={() => setSteps(index - 1)}
              />
              <span role="status">
                {index + 1} of {count}
              </span>
              <IconButton
                icon={ChevronRight}
                label="Next image"
                shortcut="→"
                onClick={() => setSteps(index + 1)}
              />
            </div>
          )}
          <a href={url} target="_blank" rel="noreferrer" className={buttonClass("secondary")}>
            <ExternalLink size={15} /> Full size
          </a>
        </>
      }
    >
      <img src={url} alt={name} className="mx-auto min-h-0 max-w-full rounded-md object-contain" />
    </Dialog>
  );
}
