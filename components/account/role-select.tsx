import type { ComponentProps, ReactNode } from "react";
import { Select } from "../ui/field";
import { ROLES } from "./roles";

export function RoleSelect(props: ComponentProps<"select">): ReactNode {
  return (
    <Select {...props}>
      {Object.entries(ROLES).map(([id, { name }]) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Select>
  );
}
