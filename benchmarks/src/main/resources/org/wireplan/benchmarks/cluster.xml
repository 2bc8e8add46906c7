<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- 1,024 hosts with the link of the textbook profile, on a switch that never blocks. -->
<platform version="4.1">
  <cluster id="fabric" prefix="node" suffix="" radical="0-1023" speed="1Gf" bw="10GBps" lat="500ns"/>
</platform>
