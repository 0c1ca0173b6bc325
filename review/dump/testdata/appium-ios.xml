<?xml version="1.0" encoding="UTF-8"?>
<AppiumAUT>
  <XCUIElementTypeApplication type="XCUIElementTypeApplication" name="Shop" label="Shop" enabled="true" visible="true" x="0" y="0" width="360" height="640">
    <XCUIElementTypeTextField type="XCUIElementTypeTextField" name="search" label="Search" value="Café" visible="true" x="24" y="60" width="312" height="40"/>
    <XCUIElementTypeSecureTextField type="XCUIElementTypeSecureTextField" name="password" label="Password" value="hunter2" visible="true" x="24" y="200" width="312" height="50"/>
    <XCUIElementTypeOther type="XCUIElementTypeOther" visible="false" x="0" y="0" width="0" height="0">
      <XCUIElementTypeButton type="XCUIElementTypeButton" name="Sign in" label="Sign in" visible="true" x="24" y="350" width="312" height="50"/>
    </XCUIElementTypeOther>
  </XCUIElementTypeApplication>
</AppiumAUT>
