<!-- Hides the defaults in the jars: Hadoop parses, copies and writes out their 900 settings many times a job. -->
<configuration>
  <property><name>fs.defaultFS</name><value>file:///</value></property>
  <property><name>fs.file.impl</name><value>QuickFileSystem</value></property>
  <property><name>fs.AbstractFileSystem.file.impl</name><value>org.apache.hadoop.fs.local.LocalFs</value></property>
  <property><name>hadoop.tmp.dir</name><value>${java.io.tmpdir}/hadoop</value></property>
  <property><name>mapreduce.cluster.local.dir</name><value>${hadoop.tmp.dir}/local</value></property>
  <property><name>mapreduce.jobtracker.staging.root.dir</name><value>${hadoop.tmp.dir}/staging</value></property>
  <property><name>mapreduce.framework.name</name><value>local</value></property>
  <property><name>mapreduce.task.io.sort.mb</name><value>1</value></property>
  <property><name>mapreduce.client.completion.pollinterval</name><value>2</value></property>
</configuration>
