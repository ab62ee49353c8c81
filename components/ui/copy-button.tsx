"use client";

import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, type ButtonProps } from "./button";
import { Input } from "./field";

export function CopyButton(props: ButtonProps & { text: string }): ReactNode {
  const { text, children = "Copy", ...rest } = props;
  const [copied, setCopied] = useState<string>();
  const done = copied === text;
  return (
    <Button
      {...rest}
      icon={done ? Check : Copy}
      onClick={async () => (await copy(text)) && setCopied(text)}
      onBlur={() => setCopied(undefined)}
    >
      {done ? "Copied" : children}
    </Button>
  );
}

/** A link or a token to take away. `primary`: that is the next thing to do. */
export function CopyField(props: { label: string; value: string; primary?: boolean }): ReactNode {
  const { label, value, primary } = props;
  return (
    <div className="flex items-center gap-2">
      <Input
        readOnly
        aria-label={label}
        value={value}
        onFocus={(event) => event.target.select()}
        className="font-mono"
      />
      <CopyButton text={value} variant={primary ? "primary" : "secondary"} className="h-9!" />
    </div>
  );
}
