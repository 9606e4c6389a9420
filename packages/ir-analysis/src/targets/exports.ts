export {
  attachContainer,
  type Container,
  containerOf,
  type ContainerPart,
  type ContainerTools,
  type ContainerWriter,
  containerWriters,
} from './containers.js';
