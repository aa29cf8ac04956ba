<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- Lists the jars of the reference Pig. `pig.version` comes from the command line. -->
  <modelVersion>4.0.0</modelVersion>
  <groupId>trotter</groupId>
  <artifactId>reference-pig</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.pig</groupId>
      <artifactId>pig</artifactId>
      <version>${pig.version}</version>
    </dependency>
    <dependency>
      <!-- No later piggybank was published. -->
      <groupId>org.apache.pig</groupId>
      <artifactId>piggybank</artifactId>
      <version>0.17.0</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
      <version>2.10.2</version>
    </dependency>
  </dependencies>
</project>
