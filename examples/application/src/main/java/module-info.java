/** An application's view of the library. The embedded models are found as a service, so they are not named here. */
module org.octgrader.examples {
    requires org.octgrader.inference;
    requires org.octgrader.io;
}
