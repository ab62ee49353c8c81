import { messageOf } from "@/lib/model/problem";

export interface ToastOptions {
  action?: { label: string; onClick: () => void };
  failure?: boolean;
}

export const toaster = { preload: (): Promise<typeof import("./toaster")> => import("./toaster") };

export function toast(message: string, options: ToastOptions = {}): void {
  void toaster.preload().then(({ show }) => show(message, options));
}

/** For the `catch` of an action that has no form to show its error in. */
export function toastError(error: unknown): void {
  toast(messageOf(error), { failure: true });
}
