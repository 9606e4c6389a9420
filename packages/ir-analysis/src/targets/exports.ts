export {
  attachContainer,
  type Container,
  containerOf,
  type ContainerPart,
  type ContainerTools,
  type ContainerWriter,
  containerWriters,
} from './containers.js';
export { type InfoSection, type ModuleDescriber, moduleDescribers, type TargetInfo } from './describers.js';
export { GlobalReach } from './global-reach.js';
