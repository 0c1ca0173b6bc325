<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy index="0" class="hierarchy" rotation="0" width="720" height="1184">
  <android.widget.FrameLayout index="0" package="com.example.shop" class="android.widget.FrameLayout" text="" bounds="[0,0][720,1232]" displayed="true">
    <android.widget.ImageButton index="0" package="com.example.shop" class="android.widget.ImageButton" text="" content-desc="Zurück" bounds="[0,48][96,144]" displayed="true" />
    <android.widget.TextView index="1" package="com.example.shop" class="android.widget.TextView" text="Hidden" bounds="[0,0][720,1232]" displayed="false" />
    <android.widget.Button index="2" package="com.example.shop" class="android.widget.Button" text="Sign in" resource-id="com.example.shop:id/submit" bounds="[48,700][672,800]" displayed="true" />
  </android.widget.FrameLayout>
</hierarchy>
