// Named one by one, so that the bundle leaves out the rest.
export {
  AuthorizationV1Api,
  BatchV1Api,
  CoreV1Api,
  Exec,
  KubeConfig,
  Watch,
} from "@kubernetes/client-node";
