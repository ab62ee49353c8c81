import { defineConfig } from "@prisma/orm-postgres/config";
import { definePrismaConfig } from "prisma/config";

export default definePrismaConfig({
  orm: defineConfig({ contract: "prisma/schema/*.prisma", output: "lib/db/generated" }),
  skills: { check: false },
});
