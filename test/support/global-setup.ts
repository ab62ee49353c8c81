export { bundleWorkers as setup } from "@/scripts/bundle";
