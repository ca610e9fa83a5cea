<?xml version="1.0"?>
<!-- BulletML: seeds slow down and burst, and their fluff is blown aside. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>5</times>
      <action>
        <fire>
          <direction type="sequence">72</direction>
          <speed>2.4</speed>
          <bulletRef label="seed"><param>14 + $rank * 16</param></bulletRef>
        </fire>
        <wait>12</wait>
      </action>
    </repeat>
  </action>

  <bullet label="seed">
    <action>
      <changeSpeed><speed>0</speed><term>70</term></changeSpeed>
      <wait>70</wait>
      <repeat>
        <times>$1</times>
        <action>
          <fire>
            <direction type="sequence">360 / $1</direction>
            <speed>0.8</speed>
            <bulletRef label="fluff"/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="fluff">
    <action>
      <wait>50</wait>
      <accel><horizontal>$rand - 0.5</horizontal><vertical>1</vertical><term>120</term></accel>
    </action>
  </bullet>
</bulletml>
