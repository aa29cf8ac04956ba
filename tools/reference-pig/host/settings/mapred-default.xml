<!-- Empty on purpose: see core-default.xml. -->
<configuration/>
