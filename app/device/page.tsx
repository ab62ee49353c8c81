import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DeviceCodeForm, DeviceConfirmation } from "@/components/account/device-login";
import { CardPage } from "@/components/ui/card-page";
import { requireUser } from "@/lib/access/page-actor";

export const metadata: Metadata = { title: "Connect a terminal" };

export default async function DevicePage(props: {
  searchParams: Promise<{ code?: string }>;
}): Promise<ReactNode> {
  const { code } = await props.searchParams;
  await requireUser(code ? `/device?${new URLSearchParams({ code })}` : "/device");
  return (
    <CardPage
      title="Connect a terminal"
      description={!code && "Type the code that “planroom login” shows."}
    >
      {code ? <DeviceConfirmation userCode={code} /> : <DeviceCodeForm />}
    </CardPage>
  );
}
