import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { toast, Toaster } from "sonner";
import type { ToastOptions } from "./toast";

// A root of its own, so that no page pays for toasts before its first one.
const root = createRoot(document.body.appendChild(document.createElement("div")));
flushSync(() =>
  root.render(
    <Toaster
      theme="system"
      position="bottom-left"
      className="pointer-events-auto font-sans! print:hidden"
    />,
  ),
);

export function show(message: string, { action, failure }: ToastOptions): void {
  (failure ? toast.error : toast)(message, { action, duration: action || failure ? 8000 : 3000 });
}
