declare module "fs-native-extensions" {
  /** Takes an exclusive lock on an open file, unless someone holds one. */
  export function tryLock(fd: number): boolean;
}
