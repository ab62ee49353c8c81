import type { ReactNode } from "react";
import { LIMITS } from "@/lib/model/limits";
import { Field, Select, TextField } from "../ui/field";

export function NameField({ defaultValue }: { defaultValue?: string }): ReactNode {
  return (
    <TextField
      label="Name"
      name="name"
      autoComplete="name"
      required
      maxLength={LIMITS.nameLength}
      defaultValue={defaultValue}
    />
  );
}

export function EmailField(): ReactNode {
  return <TextField label="Email" name="email" type="email" autoComplete="username" required />;
}

export function NewPasswordField({ label = "Password" }: { label?: string }): ReactNode {
  return (
    <TextField
      label={label}
      hint="At least 8 characters."
      name="password"
      type="password"
      autoComplete="new-password"
      required
      minLength={8}
    />
  );
}

export function NewAccountFields(): ReactNode {
  return (
    <>
      <NameField />
      <EmailField />
      <NewPasswordField />
    </>
  );
}

export function ExpiryField(): ReactNode {
  return (
    <Field label="Expires in">
      {(control) => (
        <Select {...control} name="days" defaultValue={7}>
          <option value={1}>1 day</option>
          <option value={7}>7 days</option>
          <option value={30}>30 days</option>
          <option value={90}>90 days</option>
        </Select>
      )}
    </Field>
  );
}
