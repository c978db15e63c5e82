export { deputyMain } from "@warden/runtimes";
