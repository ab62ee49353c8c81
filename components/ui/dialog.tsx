"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { IconButton } from "./button";

const WIDTHS = { small: "sm:max-w-md", medium: "sm:max-w-2xl", large: "sm:max-w-5xl" };

interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  /** Buttons, kept in view below the content. */
  footer?: ReactNode;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is mounted. On a phone it is a sheet. */
export function Dialog(props: DialogProps): ReactNode {
  const { title, description, size = "small", footer, onClose, children } = props;
  const [opener] = useState(() => globalThis.document?.activeElement as HTMLElement | null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 flex items-end justify-center bg-[rgb(0_0_0/0.4)] sm:items-start sm:px-4 sm:pt-[8vh]">
          <Radix.Content
            data-modal
            {...(!description && { "aria-describedby": undefined })}
            onCloseAutoFocus={() => opener?.focus({ preventScroll: true })}
            onEscapeKeyDown={(event) => {
              const handled = (event.target as Element).closest("[data-takes-escape]");
              if (event.isComposing || handled) event.preventDefault();
            }}
            onInteractOutside={(event) => {
              if ((event.target as Element).closest("[data-sonner-toaster]"))
                event.preventDefault();
            }}
            className={clsx(
              "relative flex max-h-[88dvh] w-full flex-col rounded-t-xl border bg-surface shadow-float outline-none sm:max-h-[84dvh] sm:rounded-xl",
              WIDTHS[size],
            )}
          >
            <div className="pt-4 pr-12 pb-2 pl-5">
              <Radix.Title className="text-base font-semibold">{title}</Radix.Title>
              {description && (
                <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>
              )}
            </div>
            <div className="flex min-h-0 flex-col gap-4 overflow-y-auto px-5 pt-2 pb-5 empty:pb-2">
              {children}
            </div>
            {footer && (
              <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">
                {footer}
              </div>
            )}
            <Radix.Close asChild>
              <IconButton icon={X} label="Close" className="absolute top-3 right-3" />
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
