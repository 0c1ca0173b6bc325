<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node index="0" text="" resource-id="" class="android.widget.FrameLayout" package="com.example.shop" content-desc="" password="false" bounds="[0,0][720,1232]">
    <node index="0" text="Café &amp; plants" resource-id="com.example.shop:id/title" class="android.widget.TextView" package="com.example.shop" content-desc="" password="false" bounds="[48,120][672,200]" />
    <node index="1" text="" resource-id="com.example.shop:id/form" class="android.widget.LinearLayout" package="com.example.shop" content-desc="" password="false" bounds="[48,400][672,800]">
      <node index="0" text="hunter2" resource-id="com.example.shop:id/password" class="android.widget.EditText" package="com.example.shop" content-desc="Password" password="true" bounds="[48,400][672,500]" />
      <node index="1" text="Sign in" resource-id="com.example.shop:id/submit" class="android.widget.Button" package="com.example.shop" content-desc="" password="false" bounds="[48,700][672,800]" />
    </node>
  </node>
</hierarchy>
