/** The types of stored rows, without their relations. */
import type { Scalars } from "@prisma/orm-postgres/components/runtime";
import type { CodecField } from "@prisma/orm-postgres/orm-client";
import type { Contract, Models } from "./generated/contract.d";

export type DeviceLogin = Scalars<Models.public_DeviceLogin>;
export type Event = Scalars<Models.public_Event>;
export type GuestLink = Scalars<Models.public_GuestLink>;
export type Invitation = Scalars<Models.public_Invitation>;
export type Notification = Scalars<Models.public_Notification>;
export type Review = Scalars<Models.public_Review>;
export type SearchIndex = Scalars<Models.public_SearchIndex>;
export type SignIn = Scalars<Models.public_SignIn>;
export type Token = Scalars<Models.public_Token>;
export type User = Scalars<Models.public_User>;
export type Webhook = Scalars<Models.public_Webhook>;
export type Workspace = Scalars<Models.public_Workspace>;

export type Role = Models.public_Membership["role"];
export type SearchSource = Models.public_SearchBlock["source"];
export type TokenKind = Token["kind"];

/** For a condition in `where` that suits several models. */
export type TextField = CodecField<Contract, "pg/text@1">;
export type TimeField = CodecField<Contract, "pg/timestamptz-date@1">;
export type Condition = CodecField<Contract, "pg/bool@1">;
